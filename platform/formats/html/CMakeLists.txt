file(GLOB assets CONFIGURE_DEPENDS *.css *.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
foreach(asset IN LISTS assets)
  get_filename_component(name "${asset}" NAME)
  file(READ "${asset}" text)
  string(APPEND files "{\"${name}\", R\"asset(${text})asset\"},")
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)

pqvp_folder(COLD SOURCES page.cpp "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp"
            PUBLIC platform_formats_report PRIVATE Boost::headers)
