pqvp_folder(SOURCES debug_info.cpp elf_image.cpp PUBLIC base PkgConfig::elf)
