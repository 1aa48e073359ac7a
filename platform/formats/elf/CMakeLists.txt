pqvp_folder(COLD SOURCES debug_info.cpp elf_image.cpp PUBLIC base PkgConfig::elf)
