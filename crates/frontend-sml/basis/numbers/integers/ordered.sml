(* internal: functor Ordered *)

functor Ordered (type t val < : t * t -> bool) =
struct
  fun compare (a, b) = if a < b then LESS else if b < a then GREATER else EQUAL
  fun min (a, b) = if a < b then a else b
  fun max (a, b) = if a < b then b else a
end
