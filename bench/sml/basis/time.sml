fun run n =
  let
    val timer = Timer.startRealTimer ()
    fun one (i, sum) =
      let val time = Time.+ (Time.fromMilliseconds (LargeInt.fromInt i), Time.fromReal 1.5)
      in
        add (size (Time.fmt 3 time) + count (Time.>= (Timer.checkRealTimer timer, Time.zeroTime)), sum)
      end
  in
    [foldl one 0 (List.tabulate (n, fn i => i))]
  end

structure Main = Repeat (val work = 500000 val run = run)
