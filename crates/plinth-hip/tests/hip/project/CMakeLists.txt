# A project as it would be written for ROCm or for CUDA, with device code in two files.
cmake_minimum_required(VERSION 3.25)
project(two_files LANGUAGES ${LANGUAGE})

add_library(twice STATIC twice.cu)
add_executable(program program.cu)
target_link_libraries(program twice)
set_source_files_properties(twice.cu program.cu PROPERTIES LANGUAGE ${LANGUAGE})

if(LANGUAGE STREQUAL HIP)
  find_package(hip 5.0 REQUIRED)
  find_package(hiprand REQUIRED)
  target_link_libraries(program hip::host hip::hiprand)
  target_compile_options(twice PUBLIC -fgpu-rdc)
else()
  set_target_properties(twice program PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
endif()
