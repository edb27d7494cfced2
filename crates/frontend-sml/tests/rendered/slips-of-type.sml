fun first option =
  case option of
    SOME items => case items of [] => 0 | item :: _ => item
  | NONE => 1
fun greet name = print "Hello, " ^ name
val count = 0
val () = count := 1
fun flip b = !(b andalso true)
fun bump r = r:=!r + 1
fun either (a, b) = a or b
