(* internal: functor Mono *)

(* The monomorphic sequences are the polymorphic ones, which already store numbers unboxed. *)
functor Mono (type elem) =
struct
  structure Vector : MONO_VECTOR =
struct
  open Vector
  type elem = elem
  type vector = elem vector
end

  structure Array : MONO_ARRAY =
struct
  open Array
  type elem = elem
  type array = elem array
  type vector = elem vector
end

  structure VectorSlice : MONO_VECTOR_SLICE =
struct
  open VectorSlice
  type elem = elem
  type vector = elem vector
  type slice = elem slice
end

  structure ArraySlice : MONO_ARRAY_SLICE =
struct
  open ArraySlice
  type elem = elem
  type array = elem array
  type vector = elem vector
  type slice = elem slice
  type vector_slice = VectorSlice.slice
end
end
