(* internal: structure Trigonometry
   int: int32 *)

structure Trigonometry =
struct
  local
    (* Below this, sin x and tan x round to x, and cos x to 1. *)
    val tiny = 1E~9
    val maxFinite = 1.7976931348623157E308

    (* (sin r - r + r^3/6) / r^5 and (cos r - 1 + r^2/2) / r^4, at z = r^2 for |r| <= pi/4 *)
    fun sinSeries z =
      (0.008333333333333333 + z * ~0.00019841269841268958)
      + z * z * ((2.7557319222318093E~6 + z * ~2.505210723275296E~8)
                 + z * z * (1.6058683645020592E~10 + z * ~7.595257415194156E~13))

    fun cosSeries z =
      (0.041666666666666664 + z * ~0.0013888888888887389)
      + z * z * ((2.48015872987538E~5 + z * ~2.755731726556589E~7)
                 + z * z * (2.0876144984413913E~9 + z * ~1.1382539967177458E~11))

    fun sinNear (r, rLow) =
      let val z = r * r
      in r + (r * z * ~0.16666666666666666 + (r * z * z * sinSeries z + rLow * (1.0 - 0.5 * z)))
      end

    (* Takes r^2 as a pair. *)
    fun cosNear ((r, rLow), (z, zLow)) =
      let val (high, low) = Pair.orderedSum (1.0, ~0.5 * z)
      in (high, low + (z * z * cosSeries z - (r * rLow + 0.5 * zLow)))
      end

    (* sin (x + turns * pi/2) *)
    fun turned (x, turns) =
      if abs x <= maxFinite then
        let
          val (k, angle as (r, _)) = Quadrant.reduce x
          val k = k + turns
          val y =
            if k mod 0w2 = 0w0 then sinNear angle else Pair.round (cosNear (angle, (r * r, 0.0)))
        in
          if k mod 0w4 < 0w2 then y else ~ y
        end
      else x - x
  in
    fun sin x = if abs x < tiny then x else turned (x, 0w0)
    fun cos x = if abs x < tiny then 1.0 else turned (x, 0w1)

    fun tan x =
      if abs x < tiny then x
      else if abs x <= maxFinite then
        let
          val (k, angle as (r, rLow)) = Quadrant.reduce x
          val square as (z, _) = Pair.product (r, r)
          val (third, thirdLow) = Pair.cubeThird angle
          val (high, low) = Pair.orderedSum (r, ~0.5 * third)
          val sine =
            Pair.orderedSum (high, (low + rLow - 0.5 * thirdLow) + r * z * z * sinSeries z)
          val cosine = Pair.orderedSum (cosNear (angle, square))
          val (above, below) =
            if k mod 0w2 = 0w0 then (sine, cosine) else (Pair.negate cosine, sine)
        in
          Pair.round (Pair.divide (above, below))
        end
      else x - x
  end
end
