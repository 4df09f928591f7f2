cmake_minimum_required(VERSION 3.28)
project(Spinner LANGUAGES CXX)

find_package(Chamfer REQUIRED)
add_executable(spinner main.cpp)
target_link_libraries(spinner PRIVATE Chamfer::Chamfer)
