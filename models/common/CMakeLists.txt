pqvp_folder(SYSTEMC SOURCES agenda.cpp clock.cpp interrupt_ports.cpp link.cpp peripheral.cpp target.cpp
            PUBLIC base PkgConfig::systemc)
