(* public: structure Real32 *)

val widen = _prim "f64.promote_f32" : real32 -> real64
val narrow = _prim "f32.demote_f64" : real64 -> real32

structure Math32 =
struct
  type real = real32
  val pi : real = 3.14159265358979323846
  val e : real = 2.71828182845904523536
  val sqrt = Real32Kernel.sqrt
  fun sin x = narrow (Math.sin (widen x))
  fun cos x = narrow (Math.cos (widen x))
  fun tan x = narrow (Math.tan (widen x))
  fun asin x = narrow (Math.asin (widen x))
  fun acos x = narrow (Math.acos (widen x))
  fun atan x = narrow (Math.atan (widen x))
  fun exp x = narrow (Math.exp (widen x))
  fun ln x = narrow (Math.ln (widen x))
  fun log10 x = narrow (Math.log10 (widen x))
  fun sinh x = narrow (Math.sinh (widen x))
  fun cosh x = narrow (Math.cosh (widen x))
  fun tanh x = narrow (Math.tanh (widen x))
  fun atan2 (y, x) = narrow (Math.atan2 (widen y, widen x))
  fun pow (x, y) = narrow (Math.pow (widen x, widen y))
end

structure Real32 =
  FloatingPoint (structure Format = Binary32
                 structure Math = Math32
                 structure Kernel = Real32Kernel
                 val toLarge = widen
                 val nearest = narrow
                 val fromInt = DefaultIntReal.toReal32
                 val fromLargeInt = IntInfReal.toReal32
                 val fromScanned = DecimalScan.toReal32)
