# Template-heavy C++ at -O0 -g -ffunction-sections: most groups are duplicates or unused.
source "${BASH_SOURCE[0]%/*}/copies.sh"

# template_objects COUNT COMPILER... writes main.o, objects/*.o and the check.
template_objects() {
    local count=$1
    shift
    cat >unit.cc <<'END'
#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <regex>
#include <sstream>
#include <unordered_map>
#include <variant>
namespace unit_XXXXX {
template <int N> struct record {
    std::string name;
    std::variant<int, double, std::string> value;
    bool operator<(const record &other) const { return name < other.name; }
};
template <int N> int exercise() {
    std::vector<record<N>> records{{"b", 1}, {"a", 2.0}, {"c", "three"}};
    std::sort(records.begin(), records.end());
    std::map<std::string, std::shared_ptr<record<N>>> by_name;
    std::unordered_map<int, std::deque<record<N>>> by_kind;
    for (const auto &each : records) {
        by_name[each.name] = std::make_shared<record<N>>(each);
        by_kind[each.value.index()].push_back(each);
    }
    std::ostringstream text;
    std::function<void(const record<N> &)> print = [&](const record<N> &each) {
        std::visit([&](const auto &value) { text << value; }, each.value);
    };
    for (const auto &[name, each] : by_name)
        print(*each);
    return std::regex_match(text.str(), std::regex("[0-9]+t.*"));
}
int unused() { return exercise<2>(); }
}
extern "C" int unit_YYYYY_run(int depth);
extern "C" int unit_XXXXX_run(int depth) {
    return depth ? unit_XXXXX::exercise<0>() * unit_XXXXX::exercise<1>() + unit_YYYYY_run(depth - 1) : 0;
}
END
    "$@" -std=c++17 -g -ffunction-sections -fdata-sections -c unit.cc
    renamed_copies unit.o 0 $((count - 1)) "$count"
    echo "int unit_00000_run(int); int main(void) { return unit_00000_run($count) != $count; }" |
        gcc -c -xc - -o main.o
    echo '"$1"' >check
}
