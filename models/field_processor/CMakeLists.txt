pqvp_folder(
  SOURCES field_processor.cpp prime_field.cpp
  PUBLIC models_accelerator models_microcode PkgConfig::gmp)
