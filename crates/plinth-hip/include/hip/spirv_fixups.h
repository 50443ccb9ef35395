// CMake puts this before every file of HIP on SPIR-V. Plinth needs nothing in it.
#pragma once
