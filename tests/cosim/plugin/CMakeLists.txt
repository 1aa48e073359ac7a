pqvp_test(SOURCES plugin_test.cpp LIBRARIES cosim_rtl_plugin DEPENDS pqvp)

# Fills the tests' cache with the default accelerators, so that no test waits for another's build.
add_custom_target(rtl_plugins)
file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/cosim/blocks/*/block.cpp")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME block)
  add_custom_target(rtl_plugin_${block}
    COMMAND "${CMAKE_COMMAND}" -E env "PQVP_CACHE_DIR=${PROJECT_BINARY_DIR}/plugins"
            $<TARGET_FILE:pqvp> build ${block}
    COMMENT "Verilating ${block}"
    VERBATIM)
  add_dependencies(rtl_plugins rtl_plugin_${block})
endforeach()
