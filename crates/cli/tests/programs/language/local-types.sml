(* Types that mention the type variables of the function that declares them. *)
fun single (x : 'a) = let type t = 'a list in [x] : t end
val () = print (Int.toString (hd (single 1)) ^ hd (single "a") ^ "\n")

fun id x = x
fun swap (x : 'a, y : 'b) =
  let
    datatype t = T of pair | U withtype pair = 'a * 'b
    type synonym = t
  in
    case id (T (x, y) : synonym) of T (a, b) => (b, a) | U => (y, x)
  end
val () = print (#2 (swap ("b", ())) ^ #1 (swap ((), "c")) ^ Real.toString (#1 (swap (1, 2.5))) ^ "\n")
