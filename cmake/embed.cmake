# Run as a script: writes OUTPUT, a C++ file that holds each of PATHS as text, under its name in NAMES.
set(entries "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
  file(READ "${path}" text)
  string(APPEND entries "        {\"${name}\", R\"shoal_file(${text})shoal_file\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/embedded.hpp\"

const std::map<std::string_view, std::string_view>& shoal::embedded_files() {
    static const std::map<std::string_view, std::string_view> files = {
${entries}    };
    return files;
}
")
