(* internal: structure DefaultIntLarge
   when: default-int intinf *)

structure DefaultIntLarge =
struct
  fun toLarge (n : int) = n
  val fromLarge = toLarge
end
