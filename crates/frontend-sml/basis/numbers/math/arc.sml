(* internal: structure Arc
   int: int32 *)

(* The inverse trigonometric functions, each as the angle of a point. *)
structure Arc =
struct
  local
    val copySign = Real64Kernel.copySign
    val pi = (3.141592653589793, 1.2246467991473532E~16)

    (* The angle of (x, y) in the first quadrant. The point is first turned back by the angle
       of (c, s), whose coordinates are 0, 1/2 or 1, so that the new y is exact. *)
    fun angle ((y, yLow), (x, xLow)) =
      let
        val (c, s, (base, baseLow)) =
          if y <= 0.25 * x then (1.0, 0.0, (0.0, 0.0))
          else if y < 0.72 * x then (1.0, 0.5, (0.4636476090008061, 2.2698777452961687E~17))
          else if y < 1.39 * x then (1.0, 1.0, (0.7853981633974483, 3.061616997868383E~17))
          else if y < 4.0 * x then (0.5, 1.0, (1.1071487177940904, 9.40447137356638E~17))
          else (0.0, 1.0, Quadrant.halfPi)
        val (t, tLow) =
          Pair.divide ((c * y - s * x, c * yLow - s * xLow),
                       Pair.add ((c * x, c * xLow), (s * y, s * yLow)))
        val z = t * t
        val w = z * z
        (* (atan t - t) / t^3 for |t| <= 0.25 *)
        val p =
          ((~0.3333333333333333 + z * 0.19999999999998921)
           + w * (~0.14285714285253562 + z * 0.11111111035291911))
          + w * w * (((~0.09090902827435111 + z * 0.07692016123431836)
                      + w * (~0.06658651772903566 + z * 0.05752619086241913))
                     + w * w * ~0.04101828156464053)
        val (high, low) = Pair.orderedSum (base, t)
      in
        (high, t * z * p + (low + baseLow + tLow * (1.0 - z)))
      end

    (* The angle, or its mirror image if x is negative. *)
    fun mirrored (x, angle) =
      Pair.round (if copySign (1.0, x) < 0.0 then Pair.add (pi, Pair.negate angle) else angle)

    (* sqrt (1 - x^2) *)
    fun otherSide x =
      let
        val (square, squareLow) =
          Pair.sum (Pair.add ((1.0, 0.0), Pair.negate (Pair.product (x, x))))
        val root = Real64Kernel.sqrt square
        val (back, backLow) = Pair.product (root, root)
      in
        (root, if root > 0.0 then ((square - back) - backLow + squareLow) / (2.0 * root) else 0.0)
      end

    (* The angle of (x, y) in the first quadrant, however large or small they are. *)
    fun anyAngle (y, x) =
      let
        val ratio = y / x
        val scale =
          if x > 1E200 then 2.409919865102884E~181 (* 2^-600 *)
          else if x < 1E~200 then 4.149515568880993E180
          else 1.0
      in
        if ratio < 1E~18 then (ratio, 0.0)
        else if ratio > 1E18 then Quadrant.halfPi
        else if ratio > 0.0 then angle ((y * scale, 0.0), (x * scale, 0.0))
        else if Real64Kernel.!= (x, y) then (ratio, 0.0)
        else if x > 0.0 then (0.7853981633974483, 3.061616997868383E~17)
        else (0.0, 0.0)
      end
  in
    fun atan2 (y, x) = copySign (mirrored (x, anyAngle (abs y, abs x)), y)
    fun atan y = copySign (Pair.round (anyAngle (abs y, 1.0)), y)

    fun asin y =
      if abs y < 1E~9 then y else copySign (Pair.round (angle ((abs y, 0.0), otherSide y)), y)

    fun acos x = mirrored (x, angle (otherSide x, (abs x, 0.0)))
  end
end
