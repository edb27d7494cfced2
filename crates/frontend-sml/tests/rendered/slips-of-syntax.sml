fun positive (x, y) = x > 0 and y > 0
val zero = x = 0 and not y
fun both (a, b) = if a and b then 1 else 0
fun sign n = if n < 0 then ~1 elseif n > 0 then 1 else 0
val successor = fun n => n + 1
fun double n =
  val twice = 2 * n
type colour = Red | Green
structure Shapes = struct datatype shape = Circle of real, Square of real end
