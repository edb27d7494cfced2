(* internal: structure Raw *)

(* Unchecked arrays and vectors over the default `int`, whichever type that is.

   From DefaultInt come:
     below (i, n), atMost (i, n)      0 <= i < n and 0 <= i <= n, for a length n
     plus, minus, times               arithmetic that is known not to overflow
     fromInt32, toInt32, toInt64      `to` keeps the low bits
     toInt32Checked, toInt64Checked   these raise Overflow
     fromInt64, fromWord32, fromWord64   and so do these *)
structure Raw =
struct
  open DefaultInt

  fun inc i = plus (i, 1)
  fun dec i = minus (i, 1)

  (* Whether `count` elements from `start` lie within `length`. *)
  fun within (start, count, length) =
    atMost (start, length) andalso atMost (count, minus (length, start))

  fun ord c = fromInt32 ((_prim "cast" : char -> int32) c)
  fun chr i = (_prim "cast" : int32 -> char) (toInt32 i)

  val freeze = Raw32.freeze
  val thaw = Raw32.thaw

  fun new n = Raw32.new (toInt32 n)
  fun length a = fromInt32 (Raw32.length a)
  fun get (a, i) = Raw32.get (a, toInt32 i)
  fun set (a, i, x) = Raw32.set (a, toInt32 i, x)
  fun fill (a, start, count, x) = Raw32.fill (a, toInt32 start, toInt32 count, x)

  fun copy (target, at, source, start, count) =
    Raw32.copy (target, toInt32 at, source, toInt32 start, toInt32 count)

  fun size v = length (thaw v)
  fun sub (v, i) = get (thaw v, i)
end
