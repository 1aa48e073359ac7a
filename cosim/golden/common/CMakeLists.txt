pqvp_folder(
  SOURCES aes.cpp hashes.cpp hedged_signer.cpp kinds.cpp ntl.cpp packing.cpp random.cpp scheme.cpp
  PUBLIC base NTL::ntl)
