cmake_minimum_required(VERSION 3.25)
project(platform CXX)

find_package(pqvp REQUIRED COMPONENTS models)

add_executable(platform platform.cpp)
target_link_libraries(platform PRIVATE pqvp::models)

# The platform loads a flat image.
pqvp_add_firmware(hash SOURCES hash.c)
add_custom_target(image ALL COMMAND riscv64-unknown-elf-objcopy -O binary hash.elf hash.bin)
add_dependencies(image hash)
