#include "sim/compiler/types.hpp"

#include <fmt/format.h>

#include <array>

namespace shoal::compiler {

using Kind = Type::Kind;

const TypePtr& basic_type(Kind kind) {
    const auto scalar = [](Kind own, const char* name) { return std::make_shared<Type>(Type{own, name, {own}}); };
    static const std::array<TypePtr, 6> types = {std::make_shared<Type>(Type{Kind::none, "void"}),
                                                 std::make_shared<Type>(Type{Kind::deduced, "auto"}),
                                                 scalar(Kind::boolean, "bool"),
                                                 scalar(Kind::integer, "int"),
                                                 scalar(Kind::unsigned_integer, "uint"),
                                                 scalar(Kind::real, "float")};
    return types.at(static_cast<std::size_t>(kind));
}

const TypePtr& vector_type(std::size_t dimensions) {
    const TypePtr& real = basic_type(Kind::real);
    static const std::array<TypePtr, 2> types = {
        record_type("vec2", {{"x", real}, {"y", real}}, Kind::vector),
        record_type("vec3", {{"x", real}, {"y", real}, {"z", real}}, Kind::vector)};
    return types.at(dimensions - 2);
}

TypePtr record_type(std::string name, std::vector<Type::Member> members, Kind kind) {
    Type type{kind, std::move(name), {}, std::move(members)};
    for (Type::Member& member : type.members) {
        member.offset = type.scalars.size();
        type.scalars.insert(type.scalars.end(), member.type->scalars.begin(), member.type->scalars.end());
    }
    return std::make_shared<Type>(std::move(type));
}

TypePtr array_type(TypePtr element, std::size_t length) {
    Type type{Kind::array, fmt::format("{}[{}]", element->name, length > 0 ? std::to_string(length) : "")};
    for (std::size_t n = 0; n < length; ++n) {
        type.scalars.insert(type.scalars.end(), element->scalars.begin(), element->scalars.end());
    }
    type.element = std::move(element);
    type.length = length;
    return std::make_shared<Type>(std::move(type));
}

}  // namespace shoal::compiler
