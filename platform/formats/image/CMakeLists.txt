pqvp_folder(COLD SOURCES intel_hex.cpp memory_image.cpp PUBLIC platform_formats_elf)
