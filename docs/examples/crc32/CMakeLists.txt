cmake_minimum_required(VERSION 3.25)
project(crc32 CXX)

find_package(pqvp REQUIRED COMPONENTS models)

pqvp_add_block(crc32 RTL rtl SOURCES crc32.cpp)
pqvp_add_firmware(checksum SOURCES checksum.c INCLUDE_DIRECTORIES rtl)

add_executable(other_platform other_platform.cpp)
target_link_libraries(other_platform PRIVATE pqvp::models)
