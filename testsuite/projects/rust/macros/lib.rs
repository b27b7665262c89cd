use proc_macro::TokenStream;

#[proc_macro]
pub fn answer(_: TokenStream) -> TokenStream {
    (6 * 7).to_string().parse().unwrap()
}
