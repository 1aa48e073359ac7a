cmake_minimum_required(VERSION 3.25)
project(own_ip CXX)

find_package(pqvp REQUIRED)

pqvp_add_tlm_model(chacha SOURCES model.cpp)
pqvp_add_firmware(keystream SOURCES keystream.c driver.c)
