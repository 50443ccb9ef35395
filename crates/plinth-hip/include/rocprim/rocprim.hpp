// The part of rocPRIM's interface that Plinth has: its function objects and device-wide scans.
#pragma once

#include <rocprim/device/device_scan.hpp>
#include <rocprim/functional.hpp>
