using System;
using System.Collections.Generic;

namespace Warehouse
{
    public class Stock
    {
        private int reserved;

        /// <summary>Sets some units aside for an order.</summary>
        public void Reserve(int units)
        {
            if (units < 0)
            {
                throw new ArgumentException("Cannot reserve a negative amount");
            }
            reserved += units;
        }

        public static int CountEmptyShelves(List<int> shelves)
        {
            int empty = 0;
            foreach (int units in shelves)
            {
                if (units == 0)
                {
                    empty++;
                }
            }
            return empty;
        }
    }
}
