// Library messages often end in advice, such as "pass --directed". The same option is spelled
// differently on the command line, in Python and in C++, so a message gets it from option().
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nullnet {

enum class FrontEnd : std::uint8_t { cpp, command_line, python };

/// The program and the Python module each call this once, as they start.
void set_front_end(FrontEnd front_end);

/// An option, by its name on the command line, as the front end's user would type it. With a value,
/// option("columns", "1,2") is `--columns 1,2`, `columns=[1, 2]` or `ReadOptions::columns = {"1",
/// "2"}`; without, option("directed") is `--directed`, `directed=True` or `ReadOptions::kind =
/// Kind::directed`, and option("threshold") is `--threshold`, `threshold=` or
/// `ReadOptions::threshold`. A new option needs a line in option.cpp's table.
std::string option(std::string_view name, std::string_view value = {});

/// Advice that is not an option, such as where to find the list of statistics.
std::string_view by_front_end(std::string_view command_line, std::string_view python,
                              std::string_view cpp);

}  // namespace nullnet
