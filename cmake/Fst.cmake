# GTKWave's library for FST files, which Verilator ships as source.

enable_language(C)
find_package(ZLIB REQUIRED)
find_path(PQVP_FST_DIR fstapi.c PATH_SUFFIXES share/verilator/include/gtkwave
          HINTS "$ENV{VERILATOR_ROOT}/include/gtkwave" REQUIRED)

add_library(fstapi STATIC "${PQVP_FST_DIR}/fstapi.c" "${PQVP_FST_DIR}/fastlz.c" "${PQVP_FST_DIR}/lz4.c")
target_compile_options(fstapi PRIVATE -w -O1 -fno-sanitize=all)
target_compile_definitions(fstapi PRIVATE "FST_CONFIG_INCLUDE=\"fst_config.h\"")
target_include_directories(fstapi SYSTEM PUBLIC "${PQVP_FST_DIR}")
target_link_libraries(fstapi PUBLIC ZLIB::ZLIB)
