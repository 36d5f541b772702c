// A list of types, to be gone through at compile time.
#pragma once

#include <type_traits>
#include <variant>

namespace pitlog {

template <class... Types>
struct TypeList {
  template <class Type>
  static constexpr bool kHas = (std::is_same_v<Type, Types> || ...);

  template <class... Others>
  constexpr TypeList<Types..., Others...> operator+(TypeList<Others...> /*others*/) const {
    return {};
  }
};

/// For decltype only.
template <class... Types>
std::variant<Types...> variant_of(TypeList<Types...>);

}  // namespace pitlog
