# pqvp_scheme_family(SOURCES file... [PUBLIC target...] [PRIVATE target...])
#
# As pqvp_folder(), and registers the schemes that the folder FAMILY gives by
# `std::vector<Scheme> pqvp::golden::FAMILY_schemes()`.
function(pqvp_scheme_family)
  pqvp_folder(${ARGN} PUBLIC cosim_golden_common)
  get_filename_component(family "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set_property(GLOBAL APPEND PROPERTY PQVP_SCHEME_FAMILIES ${family})
endfunction()

pqvp_subfolders()
