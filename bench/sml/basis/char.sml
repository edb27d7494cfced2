fun run n =
  let
    val text = StringCvt.padLeft #" " (n + 8) (CharVector.tabulate (n, letter))
    fun words getc (source, sum) =
      case StringCvt.splitl Char.isAlpha getc (StringCvt.skipWS getc source) of
        ("", _) => SOME (sum, source)
      | (word, rest) => words getc (rest, add (size word + count (isSome (Bool.fromString word)), sum))
  in
    [ getOpt (StringCvt.scanString (fn getc => fn source => words getc (source, 0)) text, 0)
    , CharVector.foldl (fn (c, sum) => sum + count (Char.isHexDigit (Char.toUpper c))) 0 text ]
  end

structure Main = Repeat (val work = 10000000 val run = run)
