foreach(dimension 640 976 1344)
  foreach(implementation hw sw)
    pqvp_scheme_firmware(frodokem${dimension}shake ${implementation}
      KIND kem DEFINES FRODO_N=${dimension} SOURCES kem.c packing.c ${implementation}.c)
  endforeach()
endforeach()
