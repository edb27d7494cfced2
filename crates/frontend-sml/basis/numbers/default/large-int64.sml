(* internal: structure DefaultIntLarge
   when: default-int int64 *)

structure DefaultIntLarge =
struct
  val toLarge = IntInfKernel.fromInt64
  val fromLarge = IntInfKernel.toInt64
end
