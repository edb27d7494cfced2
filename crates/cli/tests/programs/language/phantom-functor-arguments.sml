(* The argument forgets `'a`, but the body keeps the types that the parameter gave it. *)
functor Use (Tag : sig
  type 'a t
  val byte : Word8.word t
  val big : IntInf.int t
  val point : {x : int, y : string} t
  val check : 'a t * 'a -> unit
  val all : 'a t -> 'a list
end) =
struct
  val wrapped = let val n = 0w255 + 0w1 in Tag.check (Tag.byte, n); n = 0w0 end
  val () = Tag.check (Tag.big, 100000000000000000000)
  val names = map (fn p => #y p) (Tag.all Tag.point) @ map #y (Tag.all Tag.point)
  val sum = foldl (fn ({x, ...}, sum) => x + sum) 0 (Tag.all Tag.point)
end

structure Used = Use (
  type 'a t = unit
  val (byte, big, point) = ((), (), ())
  fun check _ = ()
  fun all () = [])

val () = print (Bool.toString Used.wrapped ^ concat Used.names ^ Int.toString Used.sum ^ "\n")
