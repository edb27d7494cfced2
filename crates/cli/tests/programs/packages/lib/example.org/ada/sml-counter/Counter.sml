structure Counter :> COUNTER =
struct
  val count = ref 0 before print "counter starts\n"
  fun next () = (count := !count + 1; !count)
end
