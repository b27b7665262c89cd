# The size map finds the namespace and template of C++ and Rust names, and labels symbols by what tells them apart.
gild_only
only_on x86_64
bare_start
$LD start.o --size-map=page.html -o prog
sed -n '/^<script>$/,/^\/\/ Draws the sizes/p' page.html | tail -n +2 >check.js
cat >>check.js <<'END'
const assert = require("assert");
const scopes = {
  "main": "main",
  "a::b::f(int, c::d<e::f>) const [clone .cold]": "a b f",
  "x::y<int> a::Box<x::y<int>, 3>::get<char>(char) &&": "a Box<> get<>",
  "a::(anonymous namespace)::name[abi:cxx11]()": "a (anonymous namespace) name",
  "a::Out& a::Out::operator<< <char>(char)": "a Out operator<<<>",
  "a::Box<&a::operator<>::operator()(int)": "a Box<> operator()",
  "a::Box::operator x::y<int>() const": "a Box operator x::y<int>",
  "operator new[](unsigned long)": "operator new[]",
  "decltype (({parm#1}->x)<(1)) a::f<int>(int)": "a f<>",
  "a::f(int) const::{lambda(x::y)#1}::operator()(x::y) const": "a f {lambda(x::y)#1} operator()",
  "typeinfo name for a::Box<int>": "a Box<> [typeinfo name]",
  "construction vtable for a::B-in-a::C": "a B [construction vtable]",
  "non-virtual thunk to a::B::~B()": "a B ~B [non-virtual thunk]",
  "<alloc::vec::Vec<u8> as std::io::Write>::flush": "alloc vec Vec<> flush",
  "<&u64 as core::fmt::Debug>::fmt": "core fmt Debug fmt",
  "<core::fmt::Formatter>::pad::{closure#0}": "core fmt Formatter pad {closure#0}",
  "core::ptr::drop_in_place::<fn(a::B) -> a::C>": "core ptr drop_in_place<>",
  "core::str::<impl str>::trim": "core str <impl str> trim",
  "a::<b": "a<>",
  "::": "::",
};
for (const [name, expected] of Object.entries(scopes))
  assert.equal(scopesOf(name).map((scope) => scope.name + (scope.isTemplate ? "<>" : "")).join(" "), expected);

const shortest = {
  "testing::internal::Parse(char const*)": "Parse",
  "testing::internal::Parse(char const*) [clone .cold]": "Parse ….cold",
  "testing::internal::Xml::Print()": "Xml::Print",
  "testing::internal::Json::Print()": "Json::Print",
  "void testing::Show<std::string>()": "Show …string>()",
  "void testing::Show<int>()": "Show …int>()",
  "vtable for testing::Test": "Test::[vtable]",
};
const labels = labelsOf(Object.keys(shortest));
for (const [name, expected] of Object.entries(shortest))
  assert.deepEqual([labels.get(name)[0], labels.get(name).at(-1)], [name, expected]);
END
node check.js
