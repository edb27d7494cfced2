val () = app print [Ticket.issue "a", "\n", Int.toString (Counter.next ()), "\n", Ticket.issue "b", "\n"]
