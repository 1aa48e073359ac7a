# pqvp_folder([SYSTEMC] [COLD] [VECTORIZED] [SOURCES file...] [PUBLIC target...] [PRIVATE target...])
#
# Makes the current folder a library named after its path: models/cpu becomes models_cpu.
# Its headers are included as "models/cpu/...", through a link that only its dependents see,
# so an include that goes against the layering does not compile.
# Two hints shorten the build: that the sources include SYSTEMC, and that they are COLD code,
# in which a run spends no time. VECTORIZED is for loops that GCC would leave scalar at -O2.
function(pqvp_folder)
  cmake_parse_arguments(PARSE_ARGV 0 arg "SYSTEMC;COLD;VECTORIZED" "" "SOURCES;PUBLIC;PRIVATE")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REPLACE "/" "_" target "${folder}")

  set(include_root "${PROJECT_BINARY_DIR}/include/${target}")
  get_filename_component(parent "${include_root}/${folder}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${folder}" SYMBOLIC)

  if(arg_SOURCES)
    add_library(${target} STATIC ${arg_SOURCES})
    target_include_directories(${target} PUBLIC "${include_root}")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set(headers standard_headers)
    if(arg_SYSTEMC)
      set(headers systemc_headers)
    endif()
    if(arg_COLD)
      target_compile_options(${target} PRIVATE ${PQVP_COLD_OPTIONS})
      string(PREPEND headers cold_)
    endif()
    if(arg_VECTORIZED)
      target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
    endif()
    pqvp_compile_quickly(${target} ${headers})
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} INTERFACE "${include_root}")
    target_link_libraries(${target} INTERFACE ${arg_PUBLIC})
  endif()
endfunction()

# Adds every folder below this one that has a CMakeLists.txt.
function(pqvp_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
