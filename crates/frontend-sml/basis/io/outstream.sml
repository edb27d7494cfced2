(* internal: functor Outstream *)

(* Buffered output streams. *)
functor Outstream (Layer : STREAM_LAYER) =
struct
  local
    open Layer StreamState
    val firstCapacity = 4096
  in
    (* `limit` is the capacity while elements may be stored without further ado, and otherwise
       zero: one comparison covers a full buffer, a closed stream and the buffer mode.
       `usable` is the writer with whatever operations can be derived for it. *)
    datatype outstream = Out of
      {buffer : E.array ref, count : int ref, limit : int ref, capacity : int ref,
       mode : IO.buffer_mode ref, state : state ref, entry : OpenStreams.entry option ref,
       writer : PrimIO.writer, usable : PrimIO.writer}

    datatype out_pos = OutPos of outstream * PrimIO.pos

    fun operations (Out {usable = PrimIO.WR w, ...}) = w

    fun writeAll (name, function, write, slice) (sequence, start, n) =
      let
        fun loop done =
          if done < n then
            loop (done + attempt (name, function, IO.BlockingNotSupported) write
                           (slice (sequence, start + done, n - done)))
          else ()
      in loop 0 end

    fun drain (function, s as Out {buffer, count, ...}) =
      let val ({name, writeArr, ...}, n) = (operations s, !count)
      in count := 0; writeAll (name, function, writeArr, E.arraySlice) (!buffer, 0, n) end

    fun flushOut s = drain ("flushOut", s)

    fun over (writer as PrimIO.WR {ioDesc, ...}, usable, mode) =
      let
        val entry = ref NONE
        val s = Out {buffer = ref (E.create 0), count = ref 0, limit = ref 0, capacity = ref 0,
                     mode = ref mode, state = ref Open, entry = entry,
                     writer = writer, usable = usable}
        (* Only a descriptor's writer is known not to allocate. *)
        fun flush frugal = if frugal andalso not (isSome ioDesc) then () else flushOut s
      in entry := SOME (OpenStreams.add flush); s end

    fun mkOutstream (writer, mode) = over (writer, PrimIO.augmentWriter writer, mode)

    (* The buffer grows each time it fills, so a stream that takes little costs little. *)
    fun makeRoom (function, s as Out {buffer, capacity, ...}) =
      let
        val {chunkSize, ...} = operations s
        val wanted = if !capacity = 0 then firstCapacity else 4 * !capacity
        val size = if wanted < chunkSize then wanted else chunkSize
      in
        drain (function, s);
        if size > !capacity then (buffer := E.create size; capacity := size) else ()
      end

    fun store (Out {buffer, count, ...}, v, start, n) =
      (E.copy (!buffer, !count, v, start, n); count := Raw.plus (!count, n))

    fun outputSlowly (function, s as Out {count, limit, capacity, mode, state, ...}, v, start, n) =
      let
        val {name, writeVec, ...} = operations s
        fun fits () = n <= !capacity - !count
        fun hasNewline i =
          i < n andalso (E.isNewline (E.sub (v, start + i)) orelse hasNewline (i + 1))
      in
        ensureOpen (name, function, state);
        if !mode <> IO.NO_BUF andalso (fits () orelse (makeRoom (function, s); fits ())) then
          (store (s, v, start, n);
           if !mode = IO.BLOCK_BUF then limit := !capacity
           else if hasNewline 0 then drain (function, s)
           else ())
        else writeAll (name, function, writeVec, E.vectorSlice) (v, start, n)
      end

    fun outputRange (s as Out {count, limit, ...}, v, start, n) =
      if n < Raw.minus (!limit, !count) then store (s, v, start, n)
      else outputSlowly ("output", s, v, start, n)

    fun output (s, v) = outputRange (s, v, 0, E.length v)

    fun output1Slowly (s, x) =
      let val a = E.create 1
      in E.update (a, 0, x); outputSlowly ("output1", s, E.snapshot (a, 0, 1), 0, 1) end

    fun output1 (s as Out {buffer, count, limit, ...}, x) =
      let val i = !count
      in
        if i < !limit then (count := Raw.inc i; E.update (!buffer, i, x)) else output1Slowly (s, x)
      end

    fun release (function, s as Out {limit, state, entry, ...}, newState) =
      (drain (function, s);
       Option.app OpenStreams.remove (!entry);
       entry := NONE;
       limit := 0;
       state := newState)

    fun closeOut (s as Out {state, ...}) =
      let val {name, close, ...} = operations s
      in
        if !state = Closed then ()
        else
          (release ("closeOut", s, Closed);
           close () handle cause => fail (name, "closeOut", cause))
      end

    fun getWriter (s as Out {writer, mode, state, ...}) =
      if !state = Closed then fail (#name (operations s), "getWriter", IO.ClosedStream)
      else (release ("getWriter", s, Detached); (writer, !mode))

    fun getBufferMode (Out {mode, ...}) = !mode

    fun setBufferMode (s as Out {mode, limit, ...}, newMode) =
      (if newMode = IO.NO_BUF then drain ("setBufferMode", s) else ();
       limit := 0;
       mode := newMode)

    fun positioning (function, s as Out {state, ...}, operation, x) =
      let val {name, ...} = operations s
      in
        ensureOpen (name, function, state);
        drain (function, s);
        attempt (name, function, IO.RandomAccessNotSupported) operation x
      end

    fun getPosOut s = OutPos (s, positioning ("getPosOut", s, #getPos (operations s), ()))

    fun setPosOut (OutPos (s, position)) =
      (positioning ("setPosOut", s, #setPos (operations s), position); s)

    fun filePosOut (OutPos (_, position)) = position
  end
end
