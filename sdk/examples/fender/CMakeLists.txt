cmake_minimum_required(VERSION 3.13)
project(fender CXX)
find_package(fhsim 2.0 REQUIRED)

fhsim_add_plugin(Fender fender.cpp)
target_compile_features(Fender PRIVATE cxx_std_17)
set_target_properties(Fender PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_SOURCE_DIR}/simobjects/examples")
