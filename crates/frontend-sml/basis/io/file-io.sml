(* internal: functor FileIO *)

(* Streams over the host's files, for an element that is held as a byte. *)
functor FileIO (type elem
                structure Layer : STREAM_LAYER
                  where type E.elem = elem
                  where type E.vector = elem vector
                  where type E.array = elem array
                  where type PrimIO.pos = int64) =
struct
  structure Input = Instream (Layer)
  structure Output = Outstream (Layer)

  structure Streams =
struct
  open Layer.PrimIO Input Output
end

  structure ImperativeIO =
    Imperative (structure StreamIO = Streams structure Cursor = Input.Cursor val length = Raw.size)

  local
    open Layer
    val asChars = _prim "cast" : elem array -> char array
    val fromChars = _prim "cast" : string -> elem vector
    val chunkSize = Raw.fromInt32 Wasi.transferSize

    (* The host reuses the number of a closed descriptor, so no operation may outlive it. *)
    fun descriptor (fd, closed) () = if !closed then raise IO.ClosedStream else fd

    fun closer (fd, closed, release) () = if !closed then () else (closed := true; release fd)
  in
    (* `position` is kept here to spare each read a second call to the host. *)
    fun reader {name, fd, positions, beforeRead, release} =
      let
        val (closed, position) = (ref false, ref 0)
        val live = descriptor (fd, closed)
        fun fetch n =
          let val count = (beforeRead (); Descriptor.read (live (), n))
          in position := !position + Bits.widenInt count; count end
        fun readVec n =
          if n < 0 then raise Size else fromChars (Wasi.loadString (Wasi.transfer, fetch n))
        fun readArr slice =
          let
            val (a, start, n) = E.arrayBase slice
            val count = fetch n
          in
            Wasi.fromMemory (asChars a, Raw.toInt32 start, Wasi.transfer, count);
            Raw.fromInt32 count
          end
        fun canInput () = Descriptor.isReadable (live ())
        fun ifReady read x = if canInput () then SOME (read x) else NONE
        fun avail () =
          Option.map
            (fn n => if n < Raw.toInt64 Block.maxLen then Raw.fromInt64 n else Block.maxLen)
            (Descriptor.remaining (live ()))
        val {setPos, endPos, verifyPos} = positions (live, position)
      in
        PrimIO.RD
          {name = name, chunkSize = chunkSize, readVec = SOME readVec, readArr = SOME readArr,
           readVecNB = SOME (ifReady readVec), readArrNB = SOME (ifReady readArr),
           block = SOME (fn () => Descriptor.awaitInput (live ())), canInput = SOME canInput,
           avail = avail, getPos = Option.map (fn _ => fn () => !position) verifyPos,
           setPos = setPos, endPos = endPos, verifyPos = verifyPos,
           close = closer (fd, closed, release), ioDesc = SOME (Wasi.Descriptor fd)}
      end

    fun writer {name, fd, positions, release} =
      let
        val closed = ref false
        val live = descriptor (fd, closed)
        fun write (a, start, n) = (Descriptor.write (live (), asChars a, start, n); n)
        fun writeVec slice =
          let val (v, start, n) = E.vectorBase slice
          in write (Raw.thaw v, start, n) end
        val {setPos, endPos, verifyPos} = positions (live, ref (0 : int64))
      in
        PrimIO.WR
          {name = name, chunkSize = chunkSize,
           writeVec = SOME writeVec, writeArr = SOME (write o E.arrayBase),
           writeVecNB = NONE, writeArrNB = NONE, block = NONE, canOutput = NONE,
           getPos = verifyPos, setPos = setPos, endPos = endPos, verifyPos = verifyPos,
           close = closer (fd, closed, release), ioDesc = SOME (Wasi.Descriptor fd)}
      end

    fun sequential _ = {setPos = NONE, endPos = NONE, verifyPos = NONE}

    fun seekable (live, position) =
      {setPos = SOME (fn target => position := Descriptor.seek (live (), target)),
       endPos = SOME (fn () => Descriptor.size (live ())),
       verifyPos = SOME (fn () => (position := Descriptor.tell (live ()); !position))}

    fun instream reader = ImperativeIO.mkInstream (Input.over (reader, reader, E.empty))
    fun outstream (writer, mode) = ImperativeIO.mkOutstream (Output.over (writer, writer, mode))
    fun usualMode fd = if Descriptor.isTerminal fd then IO.LINE_BUF else IO.BLOCK_BUF

    fun opening (function, openFile) name =
      openFile name handle cause as Wasi.SysErr _ => StreamState.fail (name, function, cause)

    fun openIn name =
      instream (reader {name = name, fd = opening ("openIn", File.openToRead) name,
                        positions = seekable, beforeRead = ignore, release = Descriptor.close})

    fun openForOutput how name =
      let val fd = opening how name
      in
        outstream (writer {name = name, fd = fd, positions = seekable, release = Descriptor.close},
                   usualMode fd)
      end

    fun openOut name = openForOutput ("openOut", File.openToWrite) name
    fun openAppend name = openForOutput ("openAppend", File.openToAppend) name
  end
end
