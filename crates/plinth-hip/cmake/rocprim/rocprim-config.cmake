# find_package(rocprim): the few algorithms in include/rocprim.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")

if(NOT TARGET roc::rocprim)
  add_library(roc::rocprim INTERFACE IMPORTED)
  set_target_properties(roc::rocprim PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIRS}")
  add_library(roc::rocprim_hip INTERFACE IMPORTED)
  set_target_properties(roc::rocprim_hip PROPERTIES
    INTERFACE_LINK_LIBRARIES "roc::rocprim;hip::device")
endif()
