(* internal: structure DefaultIntLarge
   when: default-int int32 *)

structure DefaultIntLarge =
struct
  val toLarge = IntInfKernel.fromInt32
  fun fromLarge n = DefaultInt.fromInt64 (IntInfKernel.clamped n)
end
