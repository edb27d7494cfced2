signature QUEUE =
sig
  type 'a t
  val empty : 'a t
  val push : 'a * 'a t -> 'a t
  val toList : 'a t -> 'a list
end
