structure Queue :> QUEUE =
struct
  type 'a t = 'a list
  val empty = []
  val push = op ::
  val toList = rev
end
