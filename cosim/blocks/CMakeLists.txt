# Each folder here with a block.cpp registers one accelerator: it defines pqvp::cosim::<folder>_block().
pqvp_subfolders()

get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  if(NOT EXISTS "${folder}/block.cpp")
    continue()
  endif()
  get_filename_component(block "${folder}" NAME)
  string(APPEND declarations "BlockType ${block}_block();\n")
  string(APPEND calls "${block}_block(), ")
  list(APPEND libraries cosim_blocks_${block})
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)

pqvp_folder(SOURCES registry.cpp user_block.cpp "${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp"
            PUBLIC cosim_check PRIVATE ${libraries} ${CMAKE_DL_LIBS})
target_compile_definitions(cosim_blocks PRIVATE PQVP_VERSION="${PROJECT_VERSION}")
