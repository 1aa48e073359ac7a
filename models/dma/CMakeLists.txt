pqvp_folder(SYSTEMC SOURCES beats.cpp bursts.cpp dma.cpp engine.cpp memory_socket.cpp stream_initiator.cpp
                            streams.cpp
            PUBLIC models_accelerator models_common models_regs models_slot)
