include(../poly/Poly.cmake)

foreach(category 1 3 5)
  pqvp_poly_firmware(r5nd${category}cca0d SOURCES round5.c
                     DEFINES ROUND5_CATEGORY=${category} ROUND5_CORRECTS=0)
  pqvp_poly_firmware(r5nd${category}cca5d SOURCES round5.c xe5.c
                     DEFINES ROUND5_CATEGORY=${category} ROUND5_CORRECTS=5)
endforeach()
