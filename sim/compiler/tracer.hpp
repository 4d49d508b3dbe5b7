// Runs rules symbolically: calls are inlined, structs and vectors fall apart into scalars, and `if` becomes
// a mask. What is left is code that every compiler keeps in registers and in SIMD lanes.
// trace_values.cpp, trace_expressions.cpp, trace_calls.cpp and trace_statements.cpp share this class.
#pragma once

#include <functional>

#include "sim/compiler/code.hpp"
#include "sim/compiler/lower.hpp"

namespace shoal::compiler {

struct Value {
    TypePtr type = basic_type(Type::Kind::none);
    std::vector<Id> parts = {};
};

/// What an expression gives: a value, or a place that holds one.
struct Operand {
    /// An index that is not known until the rules run leaves a place with several choices.
    struct Choice {
        Id when = no_id;
        std::size_t cell = 0;
    };

    Value value;                       ///< the type alone, for a place
    std::vector<Choice> choices = {};  ///< none for a value
    bool is_const = false;
    bool is_pointer = false;  ///< stands for the place's address

    [[nodiscard]] const Type& type() const { return *value.type; }
    [[nodiscard]] bool is_place() const { return !choices.empty(); }
};

class Tracer {
public:
    explicit Tracer(Location where, int worth_skipping = usually_worth_skipping);

    /// Runs a function on unknown arguments, and outputs what it changes in them.
    void run(const Function& function);
    Value evaluate(const Node& expression) { return read(operand(expression)); }

    [[nodiscard]] const Code& code() const { return code_; }
    [[nodiscard]] const std::set<std::string>& calls() const { return calls_; }

private:
    /// One scalar of a variable. Lanes outside `lanes` never read it, so a write under that mask needs no select.
    struct Cell {
        Id value = no_id;
        Id lanes = no_id;
    };
    static constexpr std::size_t running_cell = 0;  ///< the mask of lanes that are at this statement
    static constexpr std::size_t fault_cell = 1;

    struct Frame {
        const Function* function = nullptr;
        std::vector<std::pair<std::string, Operand>> variables = {};
        std::size_t block_start = 0;  ///< in `variables`
        Operand result = {};
        Id entered = no_id;
        std::size_t returned_cell = 0;
        std::size_t continued_cell = 0;
    };

    /// Counts the work and the depth of the tracer's own recursion, and keeps the user's line for messages.
    class Visit {
    public:
        Visit(Tracer& tracer, const Node& node);
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit();

    private:
        Tracer& tracer_;
        int outer_line_;
    };

    template <class... Args>
    [[noreturn]] void mistake(fmt::format_string<Args...> message, Args&&... args) const {
        refuse_at(where_, message, std::forward<Args>(args)...);
    }
    [[nodiscard]] bool in_users_code() const { return frame_->function == nullptr || frame_->function->is_users; }
    Id& running() { return cells_[running_cell].value; }
    void spend(std::size_t work);

    // trace_values.cpp
    Operand allocate(const Value& value);
    Value zero(const TypePtr& type);
    Value read(const Operand& operand);
    void write(const Operand& place, const Value& value);
    Id convert_scalar(Id id, Type::Kind from, Type::Kind to);
    Value convert(const Value& value, const TypePtr& type, bool is_cast = false);
    Value initialise(const Node& initialiser, const TypePtr& type, bool is_cast = false);
    Id condition(const Value& value);
    Value unknown(const TypePtr& type, std::uint32_t argument);
    void fault_if(Id when, Fault fault);

    // trace_expressions.cpp
    Operand operand(const Node& node);
    Operand literal(const std::string& text);
    Operand variable(const Node& node);
    Operand member(Operand whole, const std::string& name);
    Operand element(const Operand& array, const Value& index);
    Operand prefix(const Node& node);
    Operand modify(const Node& target, const std::string& operation, const Node* source);
    Value logical(const Node& node);
    Value conditional(const Node& node);
    [[nodiscard]] TypePtr common_type(const Value& a, const Value& b, const std::string& operation) const;
    Value binary(const std::string& operation, const Value& a, const Value& b);
    Id compare(const std::string& operation, Id a, Id b, Type::Kind kind);
    Id arithmetic(const std::string& operation, Id a, Id b, Type::Kind kind);
    Id quotient(Id a, Id b, bool is_signed);

    // trace_calls.cpp
    Value call(const Node& node);
    [[nodiscard]] const Function& choose(const Node& node, const std::vector<Operand>& arguments) const;
    Operand bind(const Declaration& declared, Operand argument);
    Value invoke(const Function& function, const std::vector<Operand>& arguments);
    Value intrinsic(const std::string& name, const std::vector<Operand>& arguments);

    // trace_statements.cpp
    Value guarded(Id mask, const std::function<Value()>& body);
    void scoped(const std::function<void()>& body);
    void execute(const Node& node);
    void execute_from(const Node& block, std::size_t first);
    void declare(const Node& node);
    void branch(const Node& node);
    void jump(const Node& node);
    void loop(const Node& node);
    bool unroll(const Node& node, std::size_t own_cells);
    void repeat(const Node& node, std::size_t own_cells);
    void turn(const Node& node, std::size_t own_cells);

    Code code_;
    std::set<std::string> calls_;
    std::vector<Cell> cells_;
    Frame outermost_;
    Frame* frame_ = &outermost_;
    Location where_;
    int worth_skipping_;
    int depth_ = 0;
    std::size_t work_ = 0;
};

Lane lane_of(Type::Kind scalar);

}  // namespace shoal::compiler
