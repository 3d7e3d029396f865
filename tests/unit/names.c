#include "support.h"

#include "model/group.h"
#include "model/names/demangle.h"
#include "model/names/ladder.h"
#include "model/names/symbol.h"

/* `expected` lists the forms after the first, with " | " between them. */
static void assert_ladder(const char *name, const char *expected)
{
    g_auto(GStrv) forms = fw_ladder(name);
    g_autofree char *joined = g_strjoinv(" | ", forms + 1);
    assert_string_equal(forms[0], name);
    assert_string_equal(joined, expected);
}

TEST(jvm_names_lose_signature_then_package_then_class)
{
    assert_ladder("com/acme/web/Codec.parse", "Codec.parse | parse");
    assert_ladder("java.util.HashMap.put", "HashMap.put | put");
    assert_ladder("Board.main([Ljava/lang/String|)V", "Board.main | main");
    assert_ladder("io/netty/Pool:::run", "Pool:::run | run");
    assert_ladder("org/mozilla/Slot:.get", "Slot:.get | get");
    assert_ladder("java/io/File.<init>", "File.<init> | <init>");
}

TEST(cxx_names_lose_arguments_templates_and_return_type)
{
    assert_ladder("void std::vector<std::pair<int, a::B> >::push_back(int&&) const",
                  "std::vector::push_back | vector::push_back | push_back");
    assert_ladder("rg`<a::T as b::U>::f", "rg`a::T::f | T::f | f");
    assert_ladder("tick/<", "tick");
    assert_ladder("Box<void (int)>::call", "Box::call | call");
    assert_ladder("(anonymous namespace)::tax", "tax");
    assert_ladder("shop::Cart<double>::operator()(int)",
                  "shop::Cart::operator() | Cart::operator() | operator()");
    assert_ladder("Log::operator<<", "operator<<");
    assert_ladder("std::operator>>", "operator>>");
    assert_ladder("Ptr::operator->", "operator->");
    assert_ladder("operator new(unsigned long)", "operator new");
    assert_ladder("run(int)::{lambda()#1}::operator()() const",
                  "run::{lambda()#1}::operator() | run");
}

TEST(rust_and_go_names_keep_the_type_that_matters)
{
    assert_ladder("<mio::Poll<T> as core::Drop>::drop::h0123456789abcdef",
                  "mio::Poll::drop | Poll::drop | drop");
    assert_ladder("core::ptr::drop_in_place::<Vec<u8>>",
                  "core::ptr::drop_in_place | ptr::drop_in_place | drop_in_place");
    assert_ladder("tokio::run::{{closure}}", "run::{{closure}} | run");
    assert_ladder("net/http.(*Client).Do", "(*Client).Do | Do");
    assert_ladder("main.(*Store[go.shape.int]).Add", "main.(*Store).Add | (*Store).Add | Add");
}

TEST(a_suffix_is_never_taken_for_the_function)
{
    assert_ladder("do_sock_write.isra.10", "do_sock_write");
    assert_ladder("shop::add.cold", "add.cold | add");
    assert_ladder("main.serve.func1", "serve.func1 | serve");
    assert_ladder("cfree@GLIBC_2.2.5", "cfree");
    assert_ladder("/usr/lib/libz.so.1.2.13", "libz.so.1.2.13 | libz");
}

TEST(locations_go_and_prose_stays_whole)
{
    assert_ladder("parse (app/codec.py:12)", "parse");
    assert_ladder("<module> (app.py:1)", "<module>");
    assert_ladder("JS:*fib /app/work.js:1:13", "JS:*fib");
    assert_ladder("[libc.so.6]", "");
    assert_ladder("bundle agent default:main", "default:main | main");
    assert_ladder("(anonymous main.js:1)", "");
    assert_ladder("<block at lib:start>", "");
    assert_ladder("worker 7", "");
    assert_ladder("int[]", "");
    assert_ladder("a<(", "");
}

TEST(an_operator_s_shortest_form_is_the_operator)
{
    g_auto(GStrv) operators = g_strsplit("+ - * / % ^ & | ~ ! = < > += -= *= /= %= ^= &= |= << >> "
                                         "<<= >>= == != <= >= <=> && || ++ -- "
                                         ", ->* -> () []",
                                         " ", 0);
    const char *const endings[] = {"", "(int)", " <char>", "<char, a::B<int> >(a::C&) const",
                                   "[abi:cxx11]()"};
    for (char **sign = operators; *sign; sign++) {
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *name = g_strconcat("std::operator", *sign, endings[i], NULL);
            g_autofree char *expected = g_strconcat("operator", *sign, NULL);
            g_auto(GStrv) forms = fw_ladder(name);
            assert_string_equal(forms[g_strv_length(forms) - 1], expected);
        }
    }
    assert_ladder("a::Pool::operator new[]", "Pool::operator new[] | operator new[]");
    assert_ladder("Path::operator std::vector<int>() const",
                  "Path::operator std::vector | operator std::vector");
    assert_ladder("a::operator\"\" _km(long double)", "a::operator\"\" _km | operator\"\" _km");
}

TEST(a_lambda_s_shortest_form_is_its_function_with_any_compiler)
{
    assert_ladder("run::$_0::operator()", "run");
    assert_ladder("run::'lambda'(a::B)::operator()", "run");
    assert_ladder("run::<lambda_1>::operator()", "run");
    assert_ladder("`anonymous namespace'::tax", "tax");
}

static void assert_name(const char *signature, const char *expected)
{
    g_autofree char *name = fw_symbol_name(signature);
    assert_string_equal(name, expected ? expected : signature);
}

TEST(only_a_real_argument_list_is_cut)
{
    assert_name("base(BasicType) const && noexcept", "base");
    assert_name("f[abi:cxx11](int) [clone .cold]", "f[abi:cxx11]");
    assert_name("Box<void (int)>::call(int)", "Box<void (int)>::call");
    assert_name("a::(anonymous namespace)::f(int)", "a::(anonymous namespace)::f");
    assert_name("A::operator()(int)", "A::operator()");
    assert_name("operator<<(std::ostream&)", "operator<<");
    assert_name("bool operator< <int>(A<int>)", "operator< <int>");
    assert_name("bool operator<<int>(A<int>)", "operator<<int>");
    assert_name("A::operator char const*() const", "A::operator char const*");
    assert_name("A::operator int (&) [3]()", "A::operator int (&) [3]");
    assert_name("A::operator (anonymous namespace)::B()", "A::operator (anonymous namespace)::B");
    assert_name("operator delete[](void*)", "operator delete[]");
    assert_name("my_operator(int)", "my_operator");
    assert_name("operator ()", "operator");
}

TEST(what_is_local_to_a_function_keeps_its_own_name)
{
    assert_name("A::f(int) const &::{lambda(int)#2}::operator()(int) const",
                "A::f::{lambda(int)#2}::operator()");
    assert_name("A::operator()(int)::B::g()", "A::operator()::B::g");
    assert_name("run(int)::$_0::operator()() const", "run::$_0::operator()");
    assert_name("run(int)::'lambda0'(int)::operator()(int)", "run::'lambda0'(int)::operator()");
    assert_name("run(int)::(anonymous class)::operator()()", "run::(anonymous class)::operator()");
    assert_name("run()::<lambda(int)>::operator()(int)", "run::<lambda(int)>::operator()");
    assert_name("public: __cdecl `int __cdecl run(int)'::`2'::<lambda_1>::operator ()(void) const",
                "`int __cdecl run(int)'::`2'::<lambda_1>::operator ()");
}

TEST(a_return_type_goes_and_a_description_stays)
{
    assert_name("unsigned long hash(char const*)", "hash");
    assert_name("char *copy(char const*)", "copy");
    assert_name("decltype(auto) get<0>(T&)", "get<0>");
    assert_name("f(int)::A&& std::move<f(int)::A&>(f(int)::A&)", "std::move<f(int)::A&>");
    assert_name("std::enable_if<(sizeof (T))<(8), int>::type f<T>(T)", "f<T>");
    assert_name("std::enable_if<((N)>(8)), int>::type f<9>()", "f<9>");
    assert_name("void (*(*f<int>())(int))(char)", "f<int>");
    assert_name("int (A::*f<int>())(int) const", "f<int>");
    assert_name("int (&f<3>()) [3]", "f<3>");
    assert_name("non-virtual thunk to A::f(int)", "non-virtual thunk to A::f");
}

TEST(other_languages_lose_no_more_than_their_arguments)
{
    assert_name("http.(*Client).Do", NULL);
    assert_name("main.Map[func(int) bool].func1", NULL);
    assert_name("main.f (&x=0x1) at a.go:3", "main.f");
    assert_name("<fn(A) -> B as T>::call", NULL);
    assert_name("<&mut (A, B) as T>::call", NULL);
    assert_name("f<fn() -> u8>(x)", "f<fn() -> u8>");
    assert_name("-[NSString(Paths) append:to:]", NULL);
    assert_name("(below main)", NULL);
    assert_name("java/io/File.<init>([Ljava/lang/String;)V", "java/io/File.<init>");
    assert_name("int java.lang.String.hashCode()", "int java.lang.String.hashCode");
    assert_name("specialized sort<A>(_:)", "specialized sort<A>");
    assert_name("static Cart.add<A>(_:)", "static Cart.add<A>");
    assert_name("closure #1 (Swift.Int) -> () in shop.run() -> ()", "closure #1 in shop.run");
    assert_name("protocol witness for P.f() in conformance A",
                "protocol witness for P.f in conformance A");
}

static void assert_demangles(const char *symbol, const char *expected)
{
    g_autofree char *name = fw_demangle(symbol);
    assert_string_equal(name ? name : "(unchanged)", expected);
}

/* The expected names are what `c++filt -p` prints. */
TEST(cxx_and_rust_symbols_are_demangled)
{
    if (!FW_HAVE_LIBIBERTY)
        skip();
    assert_demangles("_ZN4shop4CartIdE3addEi", "shop::Cart<double>::add");
    assert_demangles("__Z4betav", "beta");
    assert_demangles("_Z4betav@plt", "beta@plt");
    assert_demangles("_Z4betav.cold", "beta.cold");
    assert_demangles("_ZN4core3fmt5write17h1f444f4312eb6c27E", "core::fmt::write");
    assert_demangles("_RNvCs15kBYyAo9fc_7mycrate7example", "mycrate::example");
    assert_demangles("_Zebra", "(unchanged)");
    assert_demangles("_RESET", "(unchanged)");
}

TEST(half_demangled_rust_is_finished_and_jvm_dollars_are_not)
{
    assert_demangles("_$LT$a..B$u20$as$u20$c..D$GT$::run::h0123456789abcdef",
                     "<a::B as c::D>::run");
    assert_demangles("a::run::_$u7b$$u7b$closure$u7d$$u7d$", "a::run::{{closure}}");
    assert_demangles("Outer$C$Inner.run", "(unchanged)");
}

static void assert_group(const char *name, const char *module, fw_kind kind, const char *expected)
{
    g_autoptr(GString) group = g_string_new(NULL);
    fw_frame_group(&(fw_frame){.name = name, .file = "", .module = module, .kind = kind}, group);
    assert_string_equal(group->str, expected);
}

TEST(a_group_is_the_package_else_the_module_else_the_kind)
{
    assert_group("io/netty/channel/Loop.run", "", FW_KIND_JAVA, "io.netty");
    assert_group("Lio/netty/Loop:::run", "", FW_KIND_JAVA, "io.netty");
    assert_group("java.util.HashMap.put", "", FW_KIND_JAVA, "java.util");
    assert_group("<tokio::Task as Future>::poll", "server", FW_KIND_NATIVE, "tokio");
    assert_group("runtime.main.func1", "go", FW_KIND_NATIVE, "runtime");
    assert_group("github.com/a/b/c.Run", "go", FW_KIND_NATIVE, "github.com/a/b");
    assert_group("parse (app/codec.py:12)", "", FW_KIND_NATIVE, "app");
    assert_group("std::sort", "libstdc++.so.6.0.30", FW_KIND_NATIVE, "libstdc++");
    assert_group("parse.isra.0", "shop", FW_KIND_NATIVE, "shop");
    assert_group("JavaThread::run", "", FW_KIND_NATIVE, "C++");
    assert_group("ext4::read", "[ext4]", FW_KIND_KERNEL, "kernel");
    assert_group("[unknown]", "", FW_KIND_UNKNOWN, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jvm_names_lose_signature_then_package_then_class),
        cmocka_unit_test(cxx_names_lose_arguments_templates_and_return_type),
        cmocka_unit_test(rust_and_go_names_keep_the_type_that_matters),
        cmocka_unit_test(a_suffix_is_never_taken_for_the_function),
        cmocka_unit_test(locations_go_and_prose_stays_whole),
        cmocka_unit_test(an_operator_s_shortest_form_is_the_operator),
        cmocka_unit_test(a_lambda_s_shortest_form_is_its_function_with_any_compiler),
        cmocka_unit_test(only_a_real_argument_list_is_cut),
        cmocka_unit_test(what_is_local_to_a_function_keeps_its_own_name),
        cmocka_unit_test(a_return_type_goes_and_a_description_stays),
        cmocka_unit_test(other_languages_lose_no_more_than_their_arguments),
        cmocka_unit_test(cxx_and_rust_symbols_are_demangled),
        cmocka_unit_test(half_demangled_rust_is_finished_and_jvm_dollars_are_not),
        cmocka_unit_test(a_group_is_the_package_else_the_module_else_the_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
