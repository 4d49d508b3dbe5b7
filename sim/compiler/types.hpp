// The rule language's types. A value of any of them is a flat list of 32-bit scalars.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace shoal::compiler {

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Type {
    /// The scalars are in order of rank: arithmetic on two of them is done in the later one.
    enum class Kind { none, deduced, boolean, integer, unsigned_integer, real, vector, record, array };

    struct Member {
        std::string name;
        TypePtr type;
        bool is_const = false;
        std::size_t offset = 0;
    };

    Kind kind = Kind::none;
    std::string name;  ///< two types are the same if their names are
    std::vector<Kind> scalars = {};
    std::vector<Member> members = {};
    TypePtr element = nullptr;
    std::size_t length = 0;  ///< of an array; 0 in a parameter that takes any length

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] bool is_scalar() const { return kind >= Kind::boolean && kind <= Kind::real; }
    [[nodiscard]] bool is_complete() const { return !scalars.empty() || kind == Kind::record; }
    [[nodiscard]] bool is_whole() const { return is_scalar() && kind != Kind::real; }
};

/// `void`, `auto` or a scalar.
const TypePtr& basic_type(Type::Kind kind);
const TypePtr& vector_type(std::size_t dimensions);
TypePtr record_type(std::string name, std::vector<Type::Member> members, Type::Kind kind = Type::Kind::record);
TypePtr array_type(TypePtr element, std::size_t length);

}  // namespace shoal::compiler
