pqvp_folder(SYSTEMC SOURCES attached_block.cpp manager_link.cpp PUBLIC cosim_attach cosim_blocks_system)
