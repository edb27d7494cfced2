(* N is the length of the text. *)
fun run n =
  let
    open TextIO.StreamIO
    val stream = mkInstream (TextPrimIO.openVector (CharVector.tabulate (n, letter)), "")
    fun characters (stream, sum) =
      case input1 stream of SOME (c, rest) => characters (rest, add (ord c, sum)) | NONE => sum
    fun lines (stream, sum) =
      case inputLine stream of SOME (line, rest) => lines (rest, sum + size line) | NONE => sum
  in
    [characters (stream, 0), lines (stream, 0)]
  end

structure Main = Repeat (val work = 10000000 val run = run)
