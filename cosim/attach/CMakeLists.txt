pqvp_folder(COLD SOURCES attached_design.cpp pin_names.cpp port_finder.cpp wiring.cpp
            PUBLIC cosim_transactors)
