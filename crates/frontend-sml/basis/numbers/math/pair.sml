(* internal: structure Pair *)

(* A number as the sum of a double and a much smaller one, for the steps of Math that need more
   than 53 bits (Dekker, A Floating-Point Technique for Extending the Available Precision). *)
structure Pair =
struct
  type t = real * real

  (* An exact sum, where a is the larger in magnitude or zero. *)
  fun orderedSum (a, b) : t = let val s = a + b in (s, (a - s) + b) end

  fun sum (a, b) : t =
    let
      val s = a + b
      val fromB = s - a
    in
      (s, (a - (s - fromB)) + (b - fromB))
    end

  (* a rounded to 53 - n bits, where `factor` is 2^n + 1. *)
  fun leading (a : real, factor) = let val scaled = a * factor in scaled - (scaled - a) end

  fun halves a : t = let val high = leading (a, 134217729.0) in (high, a - high) end

  (* An exact product, barring overflow and underflow. *)
  fun product (a, b) : t =
    let
      val p = a * b
      val ((a1, a0), (b1, b0)) = (halves a, halves b)
    in
      (p, ((a1 * b1 - p) + a1 * b0 + a0 * b1) + a0 * b0)
    end

  fun add ((a, aLow) : t, (b, bLow) : t) : t =
    let val (s, low) = sum (a, b) in (s, low + (aLow + bLow)) end

  fun multiply ((a, aLow) : t, (b, bLow) : t) : t =
    let val (p, low) = product (a, b) in (p, low + (a * bLow + aLow * b)) end

  fun divide ((a, aLow) : t, (b, bLow) : t) : t =
    let
      val q = a / b
      val (p, low) = product (q, b)
    in
      (q, (((a - p) - low) + (aLow - q * bLow)) / b)
    end

  fun negate ((a, low) : t) : t = (~ a, ~ low)
  fun round ((a, low) : t) = a + low

  (* A third of the cube. The cube of 17 bits is exact. *)
  fun cubeThird ((a, aLow) : t) : t =
    let
      val high = leading (a, 68719476737.0)
      val cube = high * high * high
      val third = cube * 0.3333333333333333
      val missed = (cube - 2.0 * third) - third
      val rest = ((a - high) + aLow) * (a * (a + high) + high * high)
    in
      (third, (missed + rest) * 0.3333333333333333)
    end
end
