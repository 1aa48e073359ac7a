cmake_minimum_required(VERSION 3.25)
project(timer CXX)

find_package(pqvp REQUIRED)

pqvp_add_tlm_model(timer SOURCES timer.cpp)
pqvp_add_firmware(sleep SOURCES sleep.c)
